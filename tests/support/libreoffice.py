"""A workbook as LibreOffice shows it to a German."""

import csv
import os
import subprocess

from tests.support.programs import need

_IN_GERMANY = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>de-DE</value></prop></item></oor:items>"""
_AS_SHOWN = "csv:Text - txt - csv (StarCalc):59,34,76,1,,1031,true,true,true,false,false,-1"


def shown_in_german(workbook, folder):
    """Each sheet's rows by its name, with quotes around text and around nothing else."""
    (user := folder / "profile" / "user").mkdir(parents=True, exist_ok=True)
    (user / "registrymodifications.xcu").write_text(_IN_GERMANY)
    (folder / "a.xlsx").write_bytes(workbook)
    profile = f"-env:UserInstallation={user.parent.as_uri()}"
    subprocess.run(
        [need("soffice"), profile, "--headless", "--convert-to", _AS_SHOWN, "a.xlsx"],
        cwd=folder,
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        check=True,
    )
    sheets = {}
    for file in folder.glob("a-*.csv"):
        lines = file.read_text("utf-8").splitlines()
        sheets[file.stem[2:]] = [*csv.reader(lines, delimiter=";", quoting=csv.QUOTE_NONE)]
        file.unlink()
    return sheets
