version: 1
spec: {file: ../../depot.yaml}
provider: {name: Depot, address: here, headers: {"A B": c}}
resources:
  box:
    create: {path: /boxs, method: POST}
    read: {path: "/boxes/{id}", method: GET, params: {trac: name}}
  crate:
    create: {path: /boxes, method: POST}
    read: {path: "/boxes/{id}", method: GET, params: {trac: name}}
    idempotency_header: "Once: yes"
    timeouts: {argument: Patience}
    lookup: {attribute: nam}
    absence: {confirm: [403]}
    run: {succeeded: [done]}
    schema: {attributes: {overrides: {note: {reference: {id_pattern: a}}, size: {type: int}}}}
  lid:
    create: {path: "/boxes/{id}/lid", method: PUT}
    read: {path: "/boxes/{id}/lid", method: GET}
    parent: {child_id: note}
