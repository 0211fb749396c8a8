# Bookworm's pg_dump, which `manita backup` runs, is of the version that compose.yaml's server is.
FROM python:3.11-slim-bookworm

RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client && rm -rf /var/lib/apt/lists
COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt "/source[postgres]"
RUN useradd --system manita && install -d -o manita /data

USER manita
ENV MANITA_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz', timeout=10)"]
CMD ["manita", "--host", "0.0.0.0"]
