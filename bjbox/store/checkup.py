"""What the doctor says about the saved data. It names no path, since its report is for sharing."""

from collections.abc import Iterator
from pathlib import Path

from bjbox.errors import Refused
from bjbox.store import disk
from bjbox.store.saved_file import SavedFile


def storage_faults(folder: Path) -> Iterator[str]:
    if overlay := disk.why_not_lasting(folder):
        yield overlay
    try:
        file = SavedFile.inside(folder)
        if file and file.check():
            lost = ", ".join(file.losses) or "nothing"
            yield f"the saved data is damaged (lost: {lost}); run `bjbox recover`"
    except Refused as error:
        yield str(error).replace(str(folder), "STATE_FOLDER")
