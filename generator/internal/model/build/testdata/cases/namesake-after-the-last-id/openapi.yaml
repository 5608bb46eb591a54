openapi: 3.0.3
info: {title: Teams, version: "1"}
paths:
  /teams:
    post: {requestBody: &team {content: {application/json: {schema: {$ref: "#/components/schemas/Team"}}}}, responses: {200: *team}}
    get:
      parameters: [{name: starting_after, in: query, schema: {type: string}}]
      responses:
        200:
          content:
            application/json:
              schema: {type: object, properties: {has_more: {type: boolean}, data: {type: array, items: {$ref: "#/components/schemas/Team"}}}}
  /teams/{id}:
    get: {parameters: [{name: id, in: path, required: true, schema: {type: string}}], responses: {200: *team}}
components:
  schemas:
    Team: {type: object, required: [team_name], properties: {id: {type: string, readOnly: true}, team_name: {type: string}}}
