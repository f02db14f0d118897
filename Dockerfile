# Not run by the tests, which have no Docker. They do test the package that it installs.
FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm pack --pack-destination /tmp \
  && mkdir /app \
  && tar -xzf /tmp/skillgauge-*.tgz -C /app --strip-components 1 \
  && cp package-lock.json /app \
  && cd /app && npm ci --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ca-certificates git \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /data
COPY --from=build /app /app
RUN ln -s /app/bin/skillgauge.mjs /usr/local/bin/skillgauge
USER node
ENV SKILLGAUGE_HOST=0.0.0.0 SKILLGAUGE_DATA_DIR=/data PORT=3000
VOLUME /data
WORKDIR /data
EXPOSE 3000
HEALTHCHECK --start-period=300s CMD node -e "fetch('http://127.0.0.1:'+process.env.PORT+'/api/health').then((r) => process.exit(r.ok ? 0 : 1))"
ENTRYPOINT ["skillgauge"]
CMD ["serve"]
