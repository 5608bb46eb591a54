version: 1
provider: {name: lab}
data_sources:
  book:
    read: {path: '/books/{id}', method: GET}
    list:
      path: /books/search
      method: POST
    lookup: {attribute: name}
