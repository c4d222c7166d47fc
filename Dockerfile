FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv==0.13.15
ENV UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PROJECT_ENVIRONMENT=/opt/oddeven
WORKDIR /src
# The dependencies have a layer of their own, which a change to the code leaves alone.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --extra postgres --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --extra postgres --no-editable

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home oddeven \
    && install -d -o oddeven -g oddeven -m 0700 /var/lib/oddeven
COPY --from=build /opt/oddeven /opt/oddeven
COPY deploy/entrypoint /opt/entrypoint
# Railway rejects a volume that is declared here. ODDEVEN_IMAGE makes the bot insist on one instead.
ENV PATH=/opt/oddeven/bin:$PATH ODDEVEN_IMAGE=1
# The default database, and any other relative DATABASE_URL, lands in this folder.
WORKDIR /var/lib/oddeven
# This starts as root, and runs the bot as oddeven.
ENTRYPOINT ["sh", "/opt/entrypoint"]
CMD ["run"]
