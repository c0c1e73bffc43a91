FROM node:22-trixie-slim AS package
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp

FROM node:22-trixie-slim
# For "assent backup" and "assent restore", which need the major version of the server in compose.yaml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /app
RUN --mount=from=package,source=/tmp,target=/package \
    npm install --no-audit --no-fund /package/assent-*.tgz \
    && npm cache clean --force \
    && install -d -o node -g node /data
ENV PATH=/app/node_modules/.bin:$PATH HOST=0.0.0.0 ASSENT_DATA_DIR=/data
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT || 3000}/api/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
CMD ["assent", "start"]
