version: 1
provider: {name: demo}
data_sources:
  made:
    read: {path: /tokens, method: POST, response_envelope: .}
  read:
    read: {path: /tokens, method: GET}
  made_without_secret:
    read: {path: /tokens, method: POST, response_envelope: .}
    schema: {ignores: [auth.token]}
ephemeral_resources:
  unfilled:
    open: {path: /tokens, method: POST}
    close: {path: "/leases/{lease}", method: DELETE}
  never_due:
    open: {path: /tokens, method: POST}
    renew: {path: /tokens, method: GET}
  not_seconds:
    open: {path: /tokens, method: POST, response_envelope: .}
    renew: {path: /tokens, method: GET}
    expires_in: until
  idle:
    open: {path: /tokens, method: POST}
    renew_every: 5m
  unopened: {}
