FROM python:3.14.7-slim-bookworm AS build
RUN python -m venv /opt/uv && /opt/uv/bin/pip install --quiet --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/opt/wordrace UV_PYTHON=python UV_PYTHON_DOWNLOADS=never \
    UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy
WORKDIR /src
# The libraries come first, so that a change to the source reuses their layer.
COPY pyproject.toml uv.lock ./
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-install-project
COPY README.md LICENSE ./
COPY shared shared
COPY server/wordrace_server server/wordrace_server
COPY clients clients
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-editable

FROM python:3.14.7-slim-bookworm
COPY --from=build /opt/wordrace /opt/wordrace
# With a Redis URL, this holds only a note of which data was there, so that its loss is noticed.
# A new volume takes the folder's mode.
RUN mkdir -p -m 1777 /var/lib/wordrace
# The user has no home folder, and nothing but a cache goes to WORDRACE_HOME.
ENV PATH=/opt/wordrace/bin:$PATH PYTHONUNBUFFERED=1 WORDRACE_HOME=/tmp/wordrace \
    WORDRACE_DATA_DIR=/var/lib/wordrace WORDRACE_HOST=0.0.0.0 WORDRACE_PORT=8000
USER 10001:10001
EXPOSE 8000
# The image has no curl, and http.client ignores any proxy that Docker puts in the environment.
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["python", "-I", "-c", \
    "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['WORDRACE_PORT'])); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["wordrace", "serve"]
