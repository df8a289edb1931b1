"""Time the review page's requests on a built corpus, through a real `jodi review`.

python benchmarks/review_speed.py CORPUS
"""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import httpx

from jodi_formats.manifests.corpus import CorpusManifest
from timing import JODI

REQUESTS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    manifest = CorpusManifest.read(corpus)
    print(f"{manifest.rows_read:,} rows")
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([*JODI, "init", scratch], check=True, capture_output=True)
        Path(scratch, "params.yaml").write_text(json.dumps({"pairs": {manifest.pair: {}}}))
        shutil.copytree(corpus, Path(scratch, "corpora", manifest.pair))
        command = [*JODI, "review", "--port=0"]
        with subprocess.Popen(command, cwd=scratch, stdout=subprocess.PIPE, text=True) as server:
            try:
                said = server.stdout.readline() + server.stdout.readline()
                url = re.search(r"http://\S+", said)[0]
                time_requests(httpx.Client(base_url=f"{url}review", timeout=600, trust_env=False))
                status = Path(f"/proc/{server.pid}/status").read_text()
                kilobytes = int(re.search(r"VmHWM:\s*(\d+)", status)[1])
                print(f"peak memory: {kilobytes // 1024:,} MB")
            finally:
                server.terminate()


def time_requests(client: httpx.Client) -> None:
    def report(name: str, requests: list[httpx.Request]) -> None:
        seconds = []
        for request in requests:
            started = time.perf_counter()
            client.send(request).raise_for_status()
            seconds.append(time.perf_counter() - started)
        print(f"{name}: {1000 * median(seconds):,.0f} ms")

    def get(path: str, **search: str) -> httpx.Request:
        return client.build_request("GET", path, params=search)

    report("the first page", [get("overview")])
    report("the queue", [get("rows")] * REQUESTS)
    report("a filter", [get("rows", view="all", reason="duplicate")] * REQUESTS)
    words = ("water", "Government of", "no such words", "पानी")
    report("a search", [get("rows", view="all", q=word) for word in words])
    rows = client.get("rows").json()["rows"][:REQUESTS]
    bodies = ({"row": row["row"], "action": "drop"} for row in rows)
    report("a decision", [client.build_request("POST", "decisions", json=body) for body in bodies])


if __name__ == "__main__":
    main()
