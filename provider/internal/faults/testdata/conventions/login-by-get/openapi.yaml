openapi: 3.0.3
info: {title: Demo, version: "1"}
security: [{session: []}]
paths:
  /auth/token:
    get:
      security: [{password: []}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: object, properties: {token: {type: string}, expiresIn: {type: integer}}}}}}
  /crate:
    get:
      responses: {"200": {description: OK, content: {application/json: {schema: {type: object, properties: {name: {type: string}}}}}}}
components:
  securitySchemes:
    password: {type: http, scheme: basic}
    session: {type: http, scheme: bearer}
