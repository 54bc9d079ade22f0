"""The published files that the lists are built from, each pinned by its hash."""

import gzip
import hashlib
import io
import re
import shutil
import subprocess
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote


@dataclass(frozen=True)
class Source:
    file: str
    """Its name in the folder of sources."""
    command: str
    """What downloads it, when run in that folder."""
    sha256: str

    def read(self, folder: Path, member: str | None = None) -> bytes:
        """The file itself, or one from inside this Debian package, wheel or tarball."""
        path = folder / self.file
        if not path.is_file():
            raise SystemExit(f"{path} is missing. In {folder}, run `{self.command}`")
        data = path.read_bytes()
        if hashlib.sha256(data).hexdigest() != self.sha256:
            raise SystemExit(f"{path} is not the pinned file, whose SHA-256 is {self.sha256}")
        if member is None:
            return data
        if path.suffix == ".whl":
            return zipfile.ZipFile(path).read(member)
        if path.suffix == ".deb":
            data = subprocess.check_output(["dpkg-deb", "--fsys-tarfile", path])
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            found = archive.extractfile(member)
            assert found, f"{member} is not a file"
            return found.read()


def on_github(repository: str, commit: str, path: str, sha256: str) -> Source:
    file = Path(path).name
    url = f"https://raw.githubusercontent.com/{repository}/{commit}/{quote(path)}"
    return Source(file, f"curl -fLo {file} {url}", sha256)


def android_list(locale: str, sha256: str) -> Source:
    return on_github(
        "LineageOS/android_packages_inputmethods_LatinIME",
        "8dd31a28ae774c0f5cd43404ad4b78bf46e5aeb6",
        f"dictionaries/{locale}_wordlist.combined.gz",
        sha256,
    )


def android_words(source: Source, folder: Path) -> list[str]:
    """The words of the Android Open Source Project's keyboard, the commonest first.

    It has many names in lower case too, so a word that is commoner with a capital is left out.
    """
    text = gzip.decompress(source.read(folder)).decode()
    ranks = {word: int(rank) for word, rank in re.findall(r"(?m)^ word=([^,]+),f=(\d+)", text)}
    return [word for word in ranks if word.islower() and ranks[word] >= ranks.get(word.title(), 0)]


def tesseract_words(package: Source, folder: Path, language: str) -> set[str]:
    """The words that a Tesseract model was given, with their capitals.

    They were counted in web pages, so names, foreign words and slips are among them.
    """
    if not shutil.which("dawg2wordlist"):
        raise SystemExit("Tesseract's tools are missing: run `apt-get install tesseract-ocr`")
    model = package.read(folder, f"./usr/share/tesseract-ocr/5/tessdata/{language}.traineddata")
    with TemporaryDirectory() as scratch:
        Path(scratch, "model").write_bytes(model)
        for command in (
            "combine_tessdata -u model part.",
            "dawg2wordlist part.lstm-unicharset part.lstm-word-dawg words",
        ):
            subprocess.run(command.split(), cwd=scratch, check=True, capture_output=True)
        return set(Path(scratch, "words").read_text(encoding="utf-8").split())
