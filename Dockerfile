# The full image has a compiler, in case better-sqlite3 cannot download its binary.
FROM node:26-bookworm AS build
WORKDIR /app
COPY . .
# With --version, the first start installs and builds, and then exits.
RUN npm start -- --version && rm -r node_modules/typescript node_modules/@typescript

FROM node:26-bookworm-slim
# A path that begins with ~ must be on a volume too.
ENV NODE_ENV=production HOME=/app/data
WORKDIR /app
COPY --from=build /app/package.json /app/.env.example ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/prisma/migrations prisma/migrations
COPY --from=build /app/dist dist
RUN mkdir data backups && chown node:node data backups && ln -s /app/dist/bin/harbor-clash.js /usr/local/bin/harbor-clash
USER node
VOLUME /app/data /app/backups
ENTRYPOINT ["harbor-clash"]
CMD ["start"]
