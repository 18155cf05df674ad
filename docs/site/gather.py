"""Puts the README, the manual and the reference in one folder for Sphinx. Run it from the top of the checkout."""
import pathlib
import re
import shutil

from reference import write_reference


def contents(caption: str, pages: list[str]) -> str:
    return f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n" + "\n".join(pages) + "\n```\n"


site = pathlib.Path("build/docs/source")
shutil.rmtree(site, ignore_errors=True)
shutil.copytree("docs", site / "docs", ignore=shutil.ignore_patterns("site"))
shutil.copytree("examples", site / "examples")
shutil.copy("LICENSE", site)
shutil.copy("CONTRIBUTING.md", site)
readme = pathlib.Path("README.md").read_text()
# The README's table gives the order. Sphinx refuses a page that it leaves out.
manual = re.findall(r"^\| \[.*?\]\(([\w/]+)\.md\)", readme, re.MULTILINE)
reference = ["reference/" + name for name in write_reference(pathlib.Path("build/docs/xml"), site / "reference")]
(site / "index.md").write_text(readme + contents("Manual", manual) + contents("Reference", reference))
