"""Templates compiled by the build. Compiling a screen's would hold up the first tap on it for 0.3 s."""

from pathlib import Path

from jinja2 import FileSystemBytecodeCache

from gourdian_app.rendering import ENVIRONMENT

_FOLDER = Path(__file__).with_name("compiled")


def use_compiled_templates() -> None:
    ENVIRONMENT.bytecode_cache = FileSystemBytecodeCache(str(_FOLDER))


def compile_templates() -> None:
    """Jinja knows each by its whole path, so the packages must be where the worker will put them."""
    _FOLDER.mkdir()
    use_compiled_templates()
    for name in ENVIRONMENT.list_templates(extensions=["html"]):
        ENVIRONMENT.get_template(name)
