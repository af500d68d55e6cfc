from tests.server.http.hosting import host

__all__ = ["host"]
