# A key that an anchor puts in several places needs an effect in only one.
version: 1
spec: {file: ../../depot.yaml}
provider: {name: depot}
resources:
  box:
    create:
      path: /boxes
      method: POST
      task: &task {id: jobId, object_id: boxId, poll: {path: "/jobs/{job}", method: GET}, state: phase, succeeded: [good]}
    read: {path: "/boxes/{id}", method: GET}
    delete: {path: "/boxes/{id}", method: DELETE, task: *task}
    list: &list {path: /boxes, method: GET}
    lookup: &lookup {attribute: name, unique: true}
    schema: &schema {attributes: {overrides: {parts: {ordered: true}}}}
  crate:
    create: {path: /boxes, method: POST}
    read: {path: "/boxes/{id}", method: GET}
    schema: {attributes: {overrides: {inner: {type: json, ordered: true}}}}
data_sources:
  box: {read: {path: "/boxes/{id}", method: GET}, list: *list, lookup: *lookup, schema: *schema}
