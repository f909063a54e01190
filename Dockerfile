# The versewise command, for the page and the loader in docker-compose.yml, or for a client.
FROM python:3.12-slim

# LightGBM needs OpenMP, for `index`.
RUN apt-get update && apt-get install -y --no-install-recommends libgomp1 && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir /source && rm -rf /source

RUN useradd --create-home versewise && mkdir /data && chown versewise /data
USER versewise
ENV VERSEWISE_HOME=/data
EXPOSE 8316
ENTRYPOINT ["versewise"]
