properties: {hour: {type: integer}}
