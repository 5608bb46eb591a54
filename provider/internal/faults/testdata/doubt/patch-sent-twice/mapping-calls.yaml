version: 1
provider: {name: lab}
resources:
  wallet:
    create: {path: /wallets, method: POST}
    read: {path: "/wallets/{id}", method: GET}
    update:
      - {path: "/wallets/{id}", method: PATCH}
      - {path: "/wallets/{id}/credit", method: PATCH, body: {amount: grant}}
      - {path: "/wallets/{id}/holders", method: PATCH, each_added: holders, body: {holder: holders}}
    delete: {path: "/wallets/{id}", method: DELETE}
