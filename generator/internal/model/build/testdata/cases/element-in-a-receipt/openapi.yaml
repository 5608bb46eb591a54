# The create answers with the group, whose id is not the rule's.
openapi: 3.0.3
info: {title: Acme, version: "1"}
servers: [{url: "https://acme.invalid"}]
paths:
  /groups/{id}:
    parameters: [&id {name: id, in: path, required: true, schema: {type: string}}]
    get:
      responses: &group
        "200":
          description: The group
          content:
            application/json:
              schema:
                type: object
                properties:
                  id: {type: string}
                  rules: {type: array, items: {type: object, properties: {id: {type: string}, port: {type: integer}}}}
  /groups/{id}/rules:
    parameters: [*id]
    post:
      requestBody: {content: {application/json: {schema: {type: object, properties: {port: {type: integer}}}}}}
      responses: *group
  /groups/{id}/rules/{ruleId}:
    parameters: [*id, {name: ruleId, in: path, required: true, schema: {type: string}}]
    delete: {responses: {"204": {description: Gone}}}
