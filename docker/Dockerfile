# From the project's root: docker build -f docker/Dockerfile -t gridhall .
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates dpkg-dev file
COPY . .
RUN ./run build && cpack --config build/CPackConfig.cmake

FROM ${BASE}
COPY --from=build /src/build/gridhall_*.deb /tmp/
# A fixed id, so that a volume keeps its owner from one image to the next.
RUN groupadd --gid 10001 gridhall \
 && useradd --uid 10001 --gid gridhall --home-dir /var/lib/gridhall gridhall \
 && apt-get update \
 && apt-get install -y --no-install-recommends /tmp/gridhall_*.deb curl \
 && rm -rf /tmp/*.deb /var/lib/apt/lists/*
USER 10001:10001
ENV GRIDHALL_HOST=0.0.0.0 GRIDHALL_PORT=8080 GRIDHALL_DATA=/var/lib/gridhall
VOLUME /var/lib/gridhall
EXPOSE 8080
# With TLS the certificate names the site and not 127.0.0.1, so it goes unchecked.
HEALTHCHECK --interval=30s --timeout=5s CMD health="127.0.0.1:$GRIDHALL_PORT/healthz"; \
    curl -fs --noproxy '*' "http://$health" || curl -fsSk --noproxy '*' "https://$health" || exit 1
ENTRYPOINT ["gridhall"]
CMD ["serve"]
