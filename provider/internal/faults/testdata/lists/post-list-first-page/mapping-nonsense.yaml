version: 1
provider: {name: lab}
data_sources:
  book:
    read: {path: '/books/{id}', method: GET}
    list:
      path: /books/search
      method: POST
      paging: {style: offset, param: nonsense, size_param: limit, size: 2}
    lookup: {attribute: name}
