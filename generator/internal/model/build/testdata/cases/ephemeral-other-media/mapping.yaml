version: 1
provider: {name: lab}
ephemeral_resources:
  pass:
    open: {path: /passes, method: POST}
    close: {path: /revoke, method: POST}
