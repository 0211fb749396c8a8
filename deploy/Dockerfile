# The proxy. Its configuration is built in, so that an upgrade that changes it replaces the proxy.
FROM nginx:stable

COPY nginx.conf /etc/nginx/nginx.conf
COPY ipv6.sh /docker-entrypoint.d/
