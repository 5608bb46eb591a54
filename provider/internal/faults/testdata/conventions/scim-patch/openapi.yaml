openapi: 3.0.3
info: {title: Demo, version: "1"}
paths:
  /Users:
    post:
      requestBody: {content: {application/scim+json: {schema: {$ref: "#/components/schemas/User"}}}}
      responses: &user {"200": {description: OK, content: {application/scim+json: {schema: {$ref: "#/components/schemas/User"}}}}}
  /Users/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: *user}
    patch:
      requestBody: {content: {application/scim+json: {schema: {$ref: "#/components/schemas/PatchOp"}}}}
      responses: *user
    delete: {responses: {"204": {description: Done}}}
components:
  schemas:
    User:
      type: object
      required: [schemas, userName]
      properties:
        schemas: {type: array, items: {type: string}}
        id: {type: string}
        userName: {type: string}
        title: {type: string}
        name: {type: object, properties: {givenName: {type: string}, familyName: {type: string}}}
        urn:ietf:params:scim:schemas:extension:enterprise:2.0:User: {type: object, properties: {department: {type: string}}}
        meta: {type: object, properties: {resourceType: {type: string}, version: {type: string}}}
    PatchOp:
      type: object
      required: [schemas, Operations]
      properties:
        schemas: {type: array, items: {type: string}}
        Operations: {type: array, items: {type: object, properties: {op: {type: string}, path: {type: string}, value: {}}}}
