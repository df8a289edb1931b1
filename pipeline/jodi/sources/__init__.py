"""Where sentences come from. A source names its files, and turns them into parts.

A corpus on OPUS, on the Hugging Face hub or at any address needs no code: give it an entry under
`sources` in params.yaml, with the `type` `opus`, `hub` or `url`. To add a new `type`:

1. Write a subclass of `RemoteSource` in a file of its own. `manythings.py` is the shortest example.
   Its fields are its settings in params.yaml, and each needs a description. `remote_files` names
   what to fetch, `parts` reads it, and `usual_terms` gives its licence and credit. If its files
   are in a format that Jodi reads, copy `Url` in `files.py`, which needs no `parts`.
2. List it in `SOURCE_TYPES`, in `declared.py`.
3. Test it in tests/sources/, with the fixtures `mirror` and `fetch`, and add it to docs/sources.md.
   Run `make docs`, since the reference lists each type's settings.
4. To try it, declare it in a workspace, and run `JODI_MIRROR=FOLDER jodi stage download NAME`.
   That is the command which dvc.yaml runs, and FOLDER holds your files as `<host>/<path>`.

`store.py` and `download/` do the fetching, with its retries, checks and mirror.
"""
