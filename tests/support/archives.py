import io
from zipfile import ZIP_DEFLATED, ZipFile


def files_in(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def unzipped(data):
    return b"".join(files_in(data).values())


def zipped(files):
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
