version: 1
spec: {file: ../../depot.yaml}
provider:
  name: depot
  ignores: [tenant]
  headers: {Cookie: a=b}
  requests_per_second: -1
  arguments: {token: {description: Mine.}}
  auth:
    - {type: bearer, header: X-Token}
    - {type: basic, scheme: key}
    - {type: api_key, header: Key, query: key}
resources:
  box:
    create: {path: /boxes, method: POST, paging: {style: none}, params: {session: {value: a}}}
    read: {path: "/boxes/{id}", method: GET, task: true}
    delete: {path: "/boxes/{id}", method: DELETE, task: true}
    list: {path: /boxes, method: GET, paging: {style: link_header, param: lost, next: rest, first: 0, size: 5}}
    update_mask: {param: fields}
    lookup: {attribute: name, template: "name={}"}
    absence: {gone: [200, 403], confirm: [403]}
    status: {attribute: state, ready: [ready], failed: [READY]}
    lifecycle: {resume: {path: "/boxes/{id}/open", method: POST}}
    rules: [{at_most_one_of: [state, note]}, {ascending: [size, parts]}]
    schema:
      ignores: [depth]
      attributes:
        aliases: {trace: note}
        overrides:
          depth: {send: never, sensitive: true}
          name: {ordered: true, min: 1, renamed_from: note}
          note: {mode: required, default: a}
          state: {split: wanted, replace: true}
          size: {write_only: true, sensitive: false}
          inner: {mode: computed}
          inner.note: {mode: required}
          parts: {type: set}
          parts.code: {default: a}
  site:
    create: {path: /site, method: PUT, id: colour, task: false}
    read: {path: /site, method: GET}
    task: {id: jobId, poll: {path: "/jobs/{job}", method: GET}, state: phase, succeeded: [good]}
data_sources:
  boxes:
    read: {path: /boxes, method: GET, response_envelope: items}
  box:
    read: {path: "/boxes/{id}", method: GET, request_envelope: box}
    schema: {attributes: {overrides: {id: {replace: true}}}}
