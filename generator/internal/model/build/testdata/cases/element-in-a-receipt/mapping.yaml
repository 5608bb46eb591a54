version: 1
provider: {name: acme}
resources:
  rule:
    create: {path: "/groups/{id}/rules", method: POST}
    read: {path: "/groups/{id}", method: GET, items: rules}
    delete: {path: "/groups/{id}/rules/{ruleId}", method: DELETE}
