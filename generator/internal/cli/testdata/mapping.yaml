version: 1
provider: {name: acme}

resources:
  shelf:
    create: {path: /shelves, method: POST}
    read: {path: "/shelves/{shelf_id}", method: GET}
    update: {path: "/shelves/{shelf_id}", method: PUT}
    delete: {path: "/shelves/{shelf_id}", method: DELETE}
    list: {path: /shelves, method: GET}
    lookup: {attribute: name}

  # Bins stand on shelves.
  bin:
    create: {path: "/shelves/{shelf_id}/bins", method: POST}
    read: {path: "/bins/{bin_id}", method: GET}
    update:
      - {path: "/bins/{bin_id}", method: PATCH}

data_sources:
  shelf:
    read: {path: "/shelves/{shelf_id}", method: GET}
