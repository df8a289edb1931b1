import json
from pathlib import Path

from typer.testing import CliRunner

from jodi.cli import app
from support import lines, numbered


def test_check_skips_a_rule_as_build_does_and_names_a_wrong_one():
    marked = ("See <b>this</b> page.", "<b>यह</b> पन्ना देखो।")
    Path("a.tsv").write_text(lines([*numbered(20), marked]))

    def check(*options):
        return CliRunner().invoke(app, ["check", "a.tsv", "--pair=en-hi", "--json", *options])

    assert "markup" in json.dumps(json.loads(check().stdout)["files"])
    assert "markup" not in check("--skip-rule=markup").stdout
    message = str(check("--skip-rule=mark-up").exception)
    assert "skip_rules: Input should be" in message and "not 'mark-up'" in message
