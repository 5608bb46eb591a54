openapi: 3.0.3
info: {title: Stores, version: "1"}
paths:
  /buckets/{name}:
    parameters: &name [{name: name, in: path, required: true, schema: {type: string}}]
    put: {requestBody: &thing {content: {application/json: {schema: {$ref: "#/components/schemas/Thing"}}}}, responses: {200: *thing}}
    get: {responses: {200: *thing, 400: {description: No such bucket}}}
    delete: &delete {responses: {204: {description: gone}}}
  /drawers/{name}:
    parameters: *name
    put: {requestBody: *thing, responses: {200: *thing}}
    get: {responses: {200: *thing, 403: {description: "Forbidden, or not found"}}}
    delete: *delete
  /hampers/{name}:
    parameters: *name
    put: {requestBody: *thing, responses: {200: *thing}}
    get: {responses: {200: *thing, 403: {description: The API key was not found}}}
    delete: *delete
  /folders/{name}:
    parameters: *name
    put: {requestBody: *thing, responses: {200: *thing}}
    get: {responses: {200: *thing, 404: {description: missing, content: {text/plain: {schema: {type: string}}}}}}
    delete: *delete
  /lockers/{name}:
    parameters: *name
    put: {requestBody: &locker {content: {application/json: {schema: {$ref: "#/components/schemas/Locker"}}}}, responses: {200: *locker}}
    get: {responses: {200: *locker, 204: {description: The locker does not exist}}}
    delete: *delete
components:
  schemas:
    Thing: {type: object, properties: {text: {type: string}, password: {type: string}}}
    Locker:
      type: object
      properties:
        password: {type: string, description: "If omitted, the present one is kept."}
        deletedAt: {type: string, readOnly: true}
