# Settings for openapi-python-client. tools/generate.py runs ruff itself, once over the whole package.
post_hooks: []
