"""Templates compiled by the build. Compiling a screen's would hold up the first tap on it for 0.3 s."""

from pathlib import Path

from jinja2 import FileSystemBytecodeCache

from gourdian.model import drawing_environment
from gourdian_app.rendering import ENVIRONMENT

_FOLDER = Path(__file__).with_name("compiled")
_ENVIRONMENTS = {"html": ENVIRONMENT, "jinja": drawing_environment()}  # by their templates' extension


def use_compiled_templates() -> None:
    for environment in _ENVIRONMENTS.values():
        environment.bytecode_cache = FileSystemBytecodeCache(str(_FOLDER))


def compile_templates() -> None:
    """Jinja knows each by its whole path, so the packages must be where the worker will put them."""
    _FOLDER.mkdir()
    use_compiled_templates()
    for extension, environment in _ENVIRONMENTS.items():
        for name in environment.list_templates(extensions=[extension]):
            environment.get_template(name)
