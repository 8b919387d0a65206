import { useState } from "preact/hooks";
import { formatAge } from "../i18n";
import { post } from "../net/api";
import { useResource } from "../net/resource";
import type { Answer, Schemas } from "../net/types";
import { confirmed } from "../ui/confirm";
import { CopyField } from "../ui/Copy";
import { Dialog } from "../ui/Dialog";
import { Action, Form } from "../ui/Form";
import { TextField } from "../ui/TextField";
import { toast } from "../ui/toast";
import { t } from "./serviceMessages";

type Webhook = Schemas["Webhook"];
type Delivery = Schemas["WebhookDelivery"];

const REFRESH_MS = 3000;

function outcomeOf({ delivered, status = 0, failure }: Delivery): string {
  return failure ? t(`failure.${failure}`) : t(delivered ? "delivered" : "refused", { status });
}

function Log({ id, onClose }: { id: string; onClose: () => void }) {
  const { value } = useResource<Answer<"listDeliveries">>(
    `webhooks/deliveries?id=${id}`,
    REFRESH_MS,
  );
  return (
    <Dialog title={t("deliveries")} onClose={onClose}>
      {value?.items.length === 0 && <p class="muted">{t("noDeliveries")}</p>}
      {value?.items.map((delivery) => (
        <div key={`${delivery.item} ${delivery.at_ms}`}>
          <p class={delivery.delivered ? undefined : "problem"}>{outcomeOf(delivery)}</p>
          <small>
            <code>{delivery.type}</code> · {t("attempt", { n: delivery.attempt })} ·{" "}
            {t("milliseconds", { n: delivery.duration_ms })} · {formatAge(delivery.at_ms)}
          </small>
        </div>
      ))}
    </Dialog>
  );
}

interface RowProps {
  webhook: Webhook;
  secret?: string;
  reload: () => Promise<void>;
}

function Row({ webhook: { id, url, types, failing }, secret, reload }: RowProps) {
  const [showsLog, setShowsLog] = useState(false);
  async function test(): Promise<void> {
    const delivery = await post<Delivery>("webhooks/test", { id });
    toast(outcomeOf(delivery), !delivery.delivered);
  }
  async function retry(): Promise<void> {
    await post("webhooks/retry", { id });
    toast(t("retrying"));
  }
  async function skip(): Promise<void> {
    if (await confirmed({ title: t("skip"), text: t("skipWarning"), action: t("skip") }))
      await post("webhooks/retry", { id, skip: failing?.item }).then(reload);
  }
  async function remove(): Promise<void> {
    if (await confirmed({ title: t("deleteWebhook"), text: url, action: t("delete") }))
      await post("webhooks/delete", { id }).then(reload);
  }
  return (
    <div class="stack">
      <strong class="truncate">{url}</strong>
      {types && <small>{types.join(", ")}</small>}
      {failing && <p class="problem">{t("failing", { n: failing.attempts })}</p>}
      <div class="row wrap">
        <Action class="small" onClick={test}>
          {t("test")}
        </Action>
        <button class="small" onClick={() => setShowsLog(true)}>
          {t("deliveries")}
        </button>
        {failing && (
          <>
            <Action class="small" onClick={retry}>
              {t("retry")}
            </Action>
            <Action class="small" onClick={skip}>
              {t("skip")}
            </Action>
          </>
        )}
        <Action class="small" onClick={remove}>
          {t("delete")}
        </Action>
      </div>
      {secret && <CopyField label={t("secret")} value={secret} />}
      {showsLog && <Log id={id} onClose={() => setShowsLog(false)} />}
    </div>
  );
}

export function Webhooks() {
  const { value, reload } = useResource<Answer<"listWebhooks">>("webhooks", REFRESH_MS);
  const [url, setUrl] = useState("");
  const [made, setMade] = useState<Answer<"createWebhook">>();
  async function add(): Promise<void> {
    setMade(await post<typeof made>("webhooks", { url: url.trim() }));
    setUrl("");
    await reload();
  }
  return (
    <section class="panel stack">
      <h2>{t("webhooks")}</h2>
      <p class="muted">{t("webhooksHint")}</p>
      {value?.items.map((webhook) => (
        <Row
          key={webhook.id}
          webhook={webhook}
          secret={made?.id === webhook.id ? made.secret : undefined}
          reload={reload}
        />
      ))}
      <Form onSubmit={add}>
        <TextField label={t("field.url")} value={url} onInput={setUrl} maxLength={2000} />
        <div class="row">
          <button>{t("addWebhook")}</button>
        </div>
      </Form>
    </section>
  );
}
