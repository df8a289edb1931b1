"""From paths to named files."""

from jodi.reading.files.file import File
from jodi.reading.files.paths import data_paths, find_files, shared_folder

__all__ = ["File", "data_paths", "find_files", "shared_folder"]
