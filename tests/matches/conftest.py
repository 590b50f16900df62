from tests.cli.conftest import position_files, run

__all__ = ["position_files", "run"]
