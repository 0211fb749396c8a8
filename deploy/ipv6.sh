#!/bin/sh
# The proxy runs this as it starts. On a kernel with no IPv6, nginx would refuse to start at all.
[ -e /proc/net/if_inet6 ] || sed -i '/listen \[::/d' /etc/nginx/nginx.conf
