version: 1
spec: {file: ../../depot.yaml}
provider: {name: depot}
resources:
  box:
    create: {path: /boxes, method: POST, id: newId}
    read: {path: "/boxes/{id}", method: GET}
    update: {path: "/boxes/{id}", method: PUT}
    list: {path: /boxes, method: GET, paging: {style: page, param: form, total: count, size_param: limit}}
    update_mask: {param: field}
    idempotency_header: Twice
    lookup: {attribute: name, param: filter}
    status: {attribute: state, ready: [redy]}
    rules: [{selects: name, cases: {a: note}}]
    task:
      id: jobid
      object_id: thing
      poll: {path: /jobs, method: GET, items: more}
      match: uid
      state: phase
      succeeded: [god]
      error: why.text
    schema: {attributes: {overrides: {name: {one_of: [b]}, size: {example: many}, parts.code: {read_at: key}}}}
  crate:
    create: {path: /boxes, method: POST}
    read: {path: "/boxes/{id}", method: GET}
    update: {path: "/boxes/{id}", method: PUT}
    update_mask: {property: mask}
data_sources:
  boxes:
    read: {path: /boxes, method: GET, items: rest}
actions:
  close:
    call: {path: "/boxes/{id}/close", method: POST, request_envelope: box, task: false}
    resource: box
    until: [shut]
