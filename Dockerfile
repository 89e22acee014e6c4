# The full image has a compiler, in case better-sqlite3 cannot download its binary.
FROM node:22-bookworm AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts && npm rebuild better-sqlite3
COPY . .
# A plain prune would keep Prisma's CLI and TypeScript, as optional peers.
RUN npm run build && npm pkg delete devDependencies && npm prune --ignore-scripts --legacy-peer-deps

FROM node:22-bookworm-slim
ENV NODE_ENV=production
WORKDIR /app
COPY --from=build /app/package.json /app/.env.example ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/prisma/migrations prisma/migrations
COPY --from=build /app/dist dist
RUN mkdir data && chown node:node data && ln -s /app/dist/bin/harbor-clash.js /usr/local/bin/harbor-clash
USER node
VOLUME /app/data
ENTRYPOINT ["harbor-clash"]
CMD ["start"]
