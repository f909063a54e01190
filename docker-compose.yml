# The page, OpenSearch and Dashboards on loopback, without security, and a loader that runs once.
#   docker compose up                                                         (the page is at http://127.0.0.1:8316/)
#   VERSEWISE_HOME=/path/to/home VERSEWISE_LIBRARY=ours docker compose up     (a library that you built)
name: versewise

services:
  opensearch:
    image: opensearchproject/opensearch:3.5.0
    environment:
      discovery.type: single-node
      bootstrap.memory_lock: "true"
      OPENSEARCH_JAVA_OPTS: -Xms${VERSEWISE_HEAP:-2g} -Xmx${VERSEWISE_HEAP:-2g}
      DISABLE_INSTALL_DEMO_CONFIG: "true"
      DISABLE_SECURITY_PLUGIN: "true"
    ulimits:
      memlock: { soft: -1, hard: -1 }
      nofile: { soft: 65536, hard: 65536 }
    volumes:
      - opensearch-data:/usr/share/opensearch/data
    ports:
      - 127.0.0.1:${VERSEWISE_OPENSEARCH_PORT:-9200}:9200
    healthcheck:
      test: ["CMD-SHELL", "curl -fsS 'http://localhost:9200/_cluster/health?wait_for_status=yellow&timeout=5s'"]
      interval: 10s
      timeout: 10s
      retries: 30
    restart: unless-stopped

  dashboards:
    image: opensearchproject/opensearch-dashboards:3.5.0
    environment:
      OPENSEARCH_HOSTS: '["http://opensearch:9200"]'
      DISABLE_SECURITY_DASHBOARDS_PLUGIN: "true"
    ports:
      - 127.0.0.1:${VERSEWISE_DASHBOARDS_PORT:-5601}:5601
    depends_on:
      opensearch: { condition: service_healthy }
    healthcheck:
      test: ["CMD-SHELL", "curl -fsS -o /dev/null http://localhost:5601/api/status"]
      interval: 10s
      timeout: 10s
      retries: 30
    restart: unless-stopped

  loader:
    build: .
    environment:
      VERSEWISE_OPENSEARCH: http://opensearch:9200
      LIBRARY: ${VERSEWISE_LIBRARY:-bible}
    volumes:
      # A named volume, unless VERSEWISE_HOME names the folder that holds your own libraries.
      - ${VERSEWISE_HOME:-versewise-home}:/data
    entrypoint: ["sh", "-ec"]
    command:
      - |
        versewise opensearch push --library "$$LIBRARY"
        versewise opensearch dashboards --library "$$LIBRARY" --dashboards http://dashboards:5601
    depends_on:
      opensearch: { condition: service_healthy }
      dashboards: { condition: service_healthy }
    restart: "no"

  page:
    build: .
    environment:
      VERSEWISE_OPENSEARCH: http://opensearch:9200
      VERSEWISE_TOKEN: ${VERSEWISE_TOKEN:-}
    volumes:
      - ${VERSEWISE_HOME:-versewise-home}:/data
    command:
      - serve
      - --host=0.0.0.0
      - --no-browser
      - --library=${VERSEWISE_LIBRARY:-bible}
      - --allow-host=${VERSEWISE_ALLOW_HOST:-}
      - --path-prefix=${VERSEWISE_PATH_PREFIX:-}
    ports:
      - ${VERSEWISE_PAGE_ADDRESS:-127.0.0.1}:${VERSEWISE_PAGE_PORT:-8316}:8316
    depends_on:
      loader: { condition: service_completed_successfully }
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import sys, urllib.request; urllib.request.urlopen(sys.argv[1], timeout=5)
        - http://127.0.0.1:8316${VERSEWISE_PATH_PREFIX:-}/api/health
      interval: 30s
      timeout: 10s
      start_period: 120s
    init: true
    restart: unless-stopped

volumes:
  opensearch-data:
  versewise-home:
