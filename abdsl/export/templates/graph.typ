// The story's graph, drawn by abdsl/export/stories/graph_picture.py, on a page of its own size.

#import "common.typ": *
#show: styled
#set document(title: data.title)
#set page(width: auto, height: auto, margin: 0pt)

#image(data.picture, width: data.width * 1pt)
