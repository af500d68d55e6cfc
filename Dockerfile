FROM python:3.11-slim

WORKDIR /usr/src/memos-toolkit
COPY pyproject.toml README.md LICENSE ./
COPY memos_mcp memos_mcp
COPY generated/memos_client generated/memos_client
RUN python -m venv /opt/memos-toolkit \
    && /opt/memos-toolkit/bin/pip install --no-cache-dir .

# The state folder and the OAuth key's folder. A new volume takes its owner from the folder it covers.
RUN install -d -m 700 -o 10001 -g 10001 /var/lib/memos-toolkit /etc/memos-toolkit

# XDG_STATE_HOME places the state folder. MEMOS_STATE_DIR would also turn on the storing of note text.
ENV PATH=/opt/memos-toolkit/bin:$PATH \
    XDG_STATE_HOME=/var/lib \
    MEMOS_MCP_TRANSPORT=http \
    MEMOS_MCP_HOST=0.0.0.0 \
    MEMOS_MCP_PORT=8787

WORKDIR /var/lib/memos-toolkit
USER 10001:10001
EXPOSE 8787

# http.client, because urllib would send this through a proxy named in the environment.
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['MEMOS_MCP_PORT']), timeout=4); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]

CMD ["memos-mcp"]
