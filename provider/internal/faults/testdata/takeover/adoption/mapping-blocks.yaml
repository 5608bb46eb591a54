version: 1
provider: {name: lab}
resources:
  crate:
    create: {path: /crates, method: POST}
    read: {path: "/crates/{id}", method: GET}
    update: {path: "/crates/{id}", method: PUT}
    delete: {path: "/crates/{id}", method: DELETE}
    schema:
      attributes:
        overrides:
          lid: {block: list}
          lid.hinge: {block: single}
          straps: {block: set}
          straps.note: {zero_is_unset: true}
          grade: {zero_is_unset: true}
          weight: {zero_is_unset: true}
          hint: {zero_is_unset: true, sensitive: false}
        add:
          force: {type: bool, zero_is_unset: true}
data_sources:
  crate:
    read: {path: "/crates/{id}", method: GET}
    schema: {attributes: {overrides: {lid: {block: list}}}}
