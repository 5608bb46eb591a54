version: 1
provider: {name: lab}
data_sources:
  crate:
    read: {path: "/crates", method: GET, paging: {style: none}}
