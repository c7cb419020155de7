// Carries taps and scenes over a websocket. A message is a line of changes, and perhaps a scene.

class SocketModel extends PlainModel {
  socket = new WebSocket(`ws${location.origin.slice(4)}/ws${location.search}`);

  constructor() {
    super();
    this.socket.onmessage = ({ data }) => {
      const [changes, scene] = data.split("\n");
      this.take({ ...JSON.parse(changes), ...(scene && { scene }) });
      if (!this.stage) this.show(Stage);
    };
    this.socket.onclose = () => (this.stage ? this.stage.goOffline() : reloadWhenServerAnswers());
  }

  send_msg(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }
}

new SocketModel();
