version: 1
provider:
  name: lab
  auth:
    - scheme: login
      params: {audience: crates}
      credentials: [{argument: client_id, public: true}, {argument: assertion_file, property: client_assertion, file: true}]
    - {type: bearer, file: true}
data_sources:
  crate:
    read: {path: /crate, method: GET}
