# Serves both openapi.yaml here and, with vendor-patch.yaml, the vendor's file.
version: 1

provider:
  name: meilisearch

resources:
  index:
    create: {path: /indexes, method: POST}
    read: {path: "/indexes/{indexUid}", method: GET}
    update: {path: "/indexes/{indexUid}", method: PATCH}
    delete: {path: "/indexes/{indexUid}", method: DELETE}
    list: {path: /indexes, method: GET}
    task:
      id: taskUid
      poll: {path: "/tasks/{taskUid}", method: GET}
      state: status
      succeeded: [succeeded]
      failed: [failed, canceled]
      error: error

  key:
    create: {path: /keys, method: POST}
    read: {path: "/keys/{uid_or_key}", method: GET}
    update: {path: "/keys/{uid_or_key}", method: PATCH}
    delete: {path: "/keys/{uid_or_key}", method: DELETE}
    schema:
      attributes:
        aliases: {uid_or_key: uid}
        overrides:
          key: {sensitive: true}
          expiresAt: {mode: optional} # unset, it is sent as null: the key never expires
