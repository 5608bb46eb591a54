version: 1
provider: {name: walls}
resources:
  no_array:
    create: {path: /wall, method: PUT, items: rules}
    read: &read {path: /wall, method: GET, items: rules, match: {name: name}}
    delete: {path: /wall, method: PUT, items: title}
  with_from:
    create: {path: /wall, method: PUT, items: rules}
    read: *read
    update: {path: /wall, method: PUT, items: rules, from: port}
  title_unread:
    create: {path: /wall, method: PUT, items: rules}
    read: {path: /wall/rules, method: GET, items: ., match: {name: name}}
    delete: {path: /wall, method: PATCH, items: rules}
