version: 1
provider: {name: lab}
actions:
  credit:
    call: {path: "/wallets/{id}/credit", method: PATCH}
