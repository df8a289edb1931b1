"""From paths to named files, whose bytes are read only when they are asked for.

`paths` walks folders and `archives` opens what is packed. Each gives the `File`s of `file`.
`exports` knows the folders that Jodi and the `datasets` library write.
"""

from jodi.reading.files.file import File
from jodi.reading.files.paths import data_paths, find_files, shared_folder, unpack_path

__all__ = ["File", "data_paths", "find_files", "shared_folder", "unpack_path"]
