from tests.runtimes.conftest import python_with

__all__ = ["python_with"]
