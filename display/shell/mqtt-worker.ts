// Speaks MQTT off the page's thread, where each packet would cost a slow computer half a frame.
import mqtt from "mqtt";

export interface Subscription {
  url: string;
  key: string | undefined;
  topic: string;
}

/** A topic and its payload, or word that the hub has hung up on a connection that it had accepted. */
export type Report = [topic: string, payload: string] | "closed";

const decoder = new TextDecoder();

/** Reports to the port, until anything is heard from it. */
function follow({ url, key, topic }: Subscription, port: MessagePort): void {
  const report = (what: Report): void => port.postMessage(what);
  const client = mqtt.connect(url, {
    username: "page",
    password: key,
    reconnectPeriod: 0,
    // The default timer is a worker made from a blob, which the content security policy forbids.
    timerVariant: "native",
    // It would be 65,536 buffers, for a client that writes next to nothing.
    writeCache: false,
  });
  client.on("error", () => {});
  client.on("message", (name, payload) => report([name, decoder.decode(payload)]));
  client.once("connect", () => {
    // Acknowledgements would buy nothing, as a lost socket takes its session with it.
    client.subscribe(topic, { qos: 0 });
    client.once("close", () => report("closed"));
  });
  port.onmessage = () => {
    port.close();
    client.end(true);
  };
}

onmessage = ({ data, ports: [port] }: MessageEvent<Subscription>) => port && follow(data, port);
