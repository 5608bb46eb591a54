# One of each place in which a key can be written. An empty map is a place too.
version: 1
options: {}
provider:
  name: depot
  endpoint: {}
  schema_ref: Login
  arguments: {extra: {}}
  auth:
    - {type: bearer}
    - {scheme: key}
    - {type: api_key, query: key}
    - {type: api_key, cookie: key}
    - {type: basic}
    - {type: client_credentials, login: {}}
    - {type: token_exchange, login: {}, credentials: [{argument: secret}]}
apis:
  other: {endpoint: {}}
operations:
  - {path: /ping, method: GET, api: other}
schemas:
  Box: {overrides: {state: {description: How far it is.}}}
resources:
  box:
    create: {path: /boxes, method: POST}
    read: {path: "/boxes/{id}", method: GET, params: {trace: {value: all}}}
    update: {path: "/boxes/{id}", method: PUT}
    delete: {path: "/boxes/{id}", method: DELETE}
    list: {path: /boxes, method: GET, paging: {style: token, param: from, next: rest}}
    update_mask: {param: fields}
    lookup: {attribute: name, param: q}
    absence: {}
    task: {id: jobId, poll: {path: "/jobs/{job}", method: GET}, state: phase, succeeded: [good]}
    status: {attribute: state, ready: [ready]}
    run: {succeeded: [done]}
    timeouts: {}
    lifecycle:
      adopt: true
      suspend: {path: "/boxes/{id}/close", method: POST}
      resume: {path: "/boxes/{id}/open", method: POST}
    rules: [{exactly_one_of: [note, size]}, {at_most_one_of: [note, size]}, {at_least_one_of: [note, size]}, {ascending: [size, depth]}, {selects: name, cases: {big: size}}, {when: size, needs: note}]
    schema:
      attributes:
        add: {extra: {}}
        overrides: {note: {}, size: {}, parts: {}, state: {}, inner.note: {reference: {resource: box}}}
  crate:
    create: {path: /boxes, method: POST}
    read: {path: "/boxes/{id}", method: GET}
    update:
      path: "/boxes/{id}"
      method: PUT
      task:
        id: jobId
        poll: {path: /jobs, method: GET, paging: {style: page, param: from, size_param: take}}
        match: id
        state: phase
        succeeded: [good]
    update_mask: {property: note}
    lookup: {attribute: name, read: {path: "/named/{name}", method: GET}}
  chest:
    create:
      - {path: /boxes, method: POST, id: {header: Box}}
      - {path: "/boxes/{id}/open", method: POST}
    read:
      - {path: /boxes, method: GET, items: items}
      - {path: "/boxes/{id}/lid", method: GET}
    update:
      - {path: "/boxes/{id}", method: PUT}
      - {path: "/boxes/{id}/close", method: POST, body: {name: {value: x}, parts.0: parts}, each_added: parts}
      - {path: "/boxes/{id}/close", method: POST, body: {name: name, parts.0: parts}, each_removed: parts}
    delete: {path: "/boxes/{id}", method: DELETE, retry: {status: 409}}
  lid:
    create: {path: "/boxes/{id}/lid", method: PUT}
    read: {path: "/boxes/{id}/lid", method: GET}
    parent: {resource: box}
  custom:
    custom: true
    identity: [name]
    lifecycle: {}
    schema: {attributes: {add: {name: {mode: required}, note: {}, ports: {type: json}}}}
data_sources:
  box:
    read: {path: "/boxes/{id}", method: GET}
    list: {path: /boxes, method: GET, paging: {style: offset, param: from}}
    lookup: {attribute: name}
    schema: {attributes: {add: {extra: {}}, overrides: {name: {}, parts: {}}}}
  named:
    read: {path: "/named/{name}", method: GET}
  by_name:
    read: {path: "/boxes/{id}", method: GET}
    lookup: {attribute: name, read: {path: "/named/{name}", method: GET}}
  boxes:
    read: {path: /boxes, method: GET, paging: {style: next_url, next: rest}}
  jobs:
    read: {path: /jobs, method: GET, paging: {style: none}}
actions:
  close:
    call: {path: "/boxes/{id}/close", method: POST}
    resource: box
    schema: {attributes: {add: {extra: {}}, overrides: {note: {}}}}
  open:
    call: {path: "/boxes/{id}/open", method: POST}
ephemeral_resources:
  lid:
    open: {path: "/boxes/{id}/lid", method: PUT}
    renew: {path: "/boxes/{id}/open", method: POST}
    close: {path: "/boxes/{id}", method: DELETE}
    renew_every: 5m
  named:
    open: {path: "/named/{name}", method: GET}
