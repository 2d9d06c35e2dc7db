# The proxy. Its files are built in, since a umask or SELinux could keep it from reading a mount.
FROM nginx:1.30-alpine
COPY --chown=nginx deploy/proxy /opt/proxy
USER nginx
EXPOSE 8000 8001
ENTRYPOINT ["sh", "/opt/proxy/start.sh"]
