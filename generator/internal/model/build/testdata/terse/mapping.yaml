version: 1
provider: {name: depot}
resources:
  rule: {create: {path: /rules, method: POST}, read: {path: "/rules/{id}", method: GET}}
  item: {create: {path: /items, method: POST}, read: {path: "/items/{id}", method: GET}}
data_sources:
  rule: {read: {path: "/rules/{id}", method: GET}}
  items_v1: {read: {path: /items, method: GET}}
  item_by_id: {read: {path: "/items/{id}", method: GET}}
  named_item: {read: {path: "/items/{id}", method: GET}, list: {path: /items, method: GET}, lookup: {attribute: name}}
  parts: {read: {path: "/items/{id}/parts", method: GET}}
  version: {read: {path: /version, method: GET}}
actions:
  rotate: {call: {path: "/items/{id}/rotate", method: POST}}
  ring: {call: {path: /ring, method: POST}}
ephemeral_resources:
  api_key: {open: {path: "/items/{id}/rotate", method: POST}}
