openapi: 3.0.3
info: {title: Acme, version: "1"}
x-parts:
  - &id [{name: id, in: path, required: true, schema: {type: string}}]
  - &account
    type: object
    properties:
      id: {type: string, readOnly: true}
      name: {type: string}
      password: {type: string}
      mail: {type: object, properties: {host: {type: string}, api_token: {type: string}}}
  - &one {responses: {"200": {description: ok, content: {application/json: {schema: *account}}}}}
  - &many {responses: {"200": {description: ok, content: {application/json: {schema: {type: array, items: *account}}}}}}
paths:
  # Each of these has a read of one object.
  /accounts: {get: *many}
  /accounts/{id}: {parameters: *id, get: *one}
  /users:
    get: {responses: {"200": {description: ok, content: {application/json: {schema: {type: object, properties: {results: {type: array, items: *account}}}}}}}}
    post: {<<: *one, requestBody: {content: {application/json: {schema: *account}}}}
  /users/{id}: {parameters: *id, get: *one, delete: {responses: {"204": {description: done}}}}
  # Only the list has these secrets, or one of them.
  /robots: {get: *many}
  /guests: {get: *many}
  /guests/{id}:
    parameters: *id
    get: {responses: {"200": {description: ok, content: {application/json: {schema: {type: object, properties: {id: {type: string}, password: {type: string}}}}}}}}
  # The read of one takes the secret.
  /invitations:
    get: {responses: {"200": {description: ok, content: {application/json: {schema: {type: array, items: &invitation {type: object, properties: {token: {type: string}, name: {type: string}}}}}}}}}
  /invitations/{token}:
    parameters: [{name: token, in: path, required: true, schema: {type: string}}]
    get: {responses: {"200": {description: ok, content: {application/json: {schema: *invitation}}}}}
